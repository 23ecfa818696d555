# Completion for bash. The program itself lists its scenes and each command's options.
_wavetank() {
    local word=${COMP_WORDS[COMP_CWORD]} commands="list keys simulate render inspect bench doctor" command= choices=
    [[ $COMP_CWORD -lt 2 || " $commands " != *" ${COMP_WORDS[1]} "* ]] || command=${COMP_WORDS[1]}
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --backend) choices="auto cuda cpu" ;;
    --theme) choices="dark light" ;;
    --fastest) choices="x z" ;;
    --physics) choices="ripple acoustic elastic quake tsunami" ;;
    -o | --output) ;;
    *)
        if [[ $word == -* ]]; then
            choices=$("$1" $command --help | grep -oE '^  (-[a-z],)?--[a-z-]+' | grep -oE -- '--.*')
        elif [[ $command == "" || $command == simulate || $command == render ]]; then
            choices=$("$1" list | cut -d ' ' -f 1)
            ((COMP_CWORD > 1)) || choices+=" $commands"
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _wavetank wavetank
