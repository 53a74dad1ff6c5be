"""The generated classes of the messages in proto/, such as state_pb2."""

from google.protobuf.descriptor_pool import DescriptorPool

# Not the default one, where another package's proto/team.proto would clash.
POOL = DescriptorPool()
