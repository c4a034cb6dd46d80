# Hob works out the words itself, from its table of commands.
function __hob_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    set -l offers ($program --complete $words[2..] "$typed" 2>/dev/null)
    switch "$offers[1]"
        case :files
            set -l parts (string match -r -- '^(--[^=]*=|)(.*)' "$typed")
            string join \n -- "$parts[2]"(__fish_complete_path "$parts[3]")
        case :folders
            __fish_complete_directories "$typed"
        case '*'
            string join \n -- $offers
    end
end
complete -c hob -f -a '(__hob_complete)'
