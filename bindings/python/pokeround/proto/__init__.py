"""The generated classes of the messages in proto/, such as state_pb2."""
