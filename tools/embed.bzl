"""Files as C++ string literals, which cost nothing until they are read."""

def embedded_text(name, srcs):
    """Makes NAME.inc, with a raw string literal and a comma for each file.

    Args:
      name: Of the target, and of its file without the extension.
      srcs: The text files.
    """
    native.genrule(
        name = name,
        srcs = srcs,
        outs = [name + ".inc"],
        cmd = """for file in $(SRCS); do printf 'R"text('; cat $$file; echo ')text"sv,'; done >$@""",
    )

def embedded_bytes(name, srcs):
    """As embedded_text, for files of any bytes.

    Args:
      name: Of the target, and of its file without the extension.
      srcs: The files.
    """
    native.genrule(
        name = name,
        srcs = srcs,
        outs = [name + ".inc"],
        cmd = r"""for file in $(SRCS); do od -An -v -to1 $$file | sed 's/ /\\/g; s/.*/"&"/'; echo '""sv,'; done >$@""",
    )
