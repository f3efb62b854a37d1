import StrokeKit

enum Completions {
    static func script(for arguments: [String]) throws -> String {
        switch arguments {
        case ["bash"]: bash
        case ["zsh"]: zsh
        case ["fish"]: fish
        default: throw Diagnostic(.usage, "name one shell: bash, zsh or fish")
        }
    }

    private static var commandNames: String { Command.allCases.map(\.rawValue).joined(separator: " ") }

    private static var bash: String {
        let values = Option.sections.flatMap(\.options).filter { !$0.choices().isEmpty }.map {
            "        *\\ --\($0.name)) words=\"\($0.choices().joined(separator: " "))\" ;;\n"
        }
        let flags = Command.allCases.map { command in
            let names = command.options.map { "--" + $0.name }.joined(separator: " ")
            return "        \(command.rawValue)\\ *) [[ $2 == -* ]] && words=\"\(names)\" ;;\n"
        }
        return """
            _stroke() {
                local words=""
                case "${COMP_WORDS[1]} $3" in
                    completions\\ *) words="bash zsh fish" ;;
            \(values.joined())\(flags.joined())    esac
                ((COMP_CWORD == 1)) && words="\(commandNames)"
                IFS=$'\\n' read -r -d '' -a COMPREPLY < <(compgen -W "$words" -- "$2")
                return 0
            }
            complete -o default -F _stroke stroke

            """
    }

    private static var zsh: String {
        let cases = Command.allCases.map { command in
            let options = command.options.map { option in
                let choices = option.choices().joined(separator: " ")
                let action = option.takesPath ? "_files" : choices.isEmpty ? " " : "(\(choices))"
                let value = option.placeholder == nil ? "" : ":value:\(action)"
                let help = option.help.map { $0 == ":" ? "\\:" : String($0) }.joined()
                return quoted("--\(option.name)[\(help)]\(value)")
            }
            let rest = command == .completions ? "1:shell:(bash zsh fish)" : "*:input:_files"
            return "    \(command.rawValue)) _arguments \(options.joined(separator: " ")) \(quoted(rest)) ;;\n"
        }
        return """
            #compdef stroke
            if ((CURRENT == 2)); then
                local -a commands=(\(Command.allCases.map { quoted("\($0.rawValue):\($0.summary)") }.joined(separator: " ")))
                _describe command commands
                return
            fi
            shift words
            ((CURRENT--))
            case $words[1] in
            \(cases.joined())esac

            """
    }

    private static var fish: String {
        Command.allCases.map { command in
            let condition = "complete -c stroke -n '__fish_seen_subcommand_from \(command.rawValue)'"
            let options = command.options.map { option in
                let choices = option.choices().joined(separator: " ")
                let value = option.placeholder == nil ? "" : option.takesPath ? " -r" : " -x -a \(quoted(choices))"
                let letter = option.letter.map { " -s \($0)" } ?? ""
                return "\(condition) -l \(option.name)\(letter)\(value) -d \(quoted(option.help))\n"
            }
            return
                "complete -c stroke -n __fish_use_subcommand -f -a \(command.rawValue) -d \(quoted(command.summary))\n"
                + (command == .completions ? "\(condition) -f -a 'bash zsh fish'\n" : "") + options.joined()
        }.joined()
    }

    private static func quoted(_ text: String) -> String {
        "'" + text.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
    }
}
