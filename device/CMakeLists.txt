# The builtins, compiled to bitcode.
