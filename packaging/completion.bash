# shellcheck shell=bash
# Completes gridsan's commands, options and devices, which it asks gridsan for. Anything else is a file.
_gridsan() {
  local program=$1 word=$2 previous=$3 choices=
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
  elif [[ $previous == --device || $previous == devices ]]; then
    choices=$("$program" devices | cut -d' ' -f1)
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*' | sort -u)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _gridsan gridsan
