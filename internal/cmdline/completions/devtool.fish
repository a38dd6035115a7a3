# fish completion for devtool
function __devtool_complete
	set -l words (commandline -opc)
	set -l typed (commandline -ct)
	set -l current (string unescape -- $typed)
	set -l program (string replace -r '^~' $HOME -- $words[1])
	set -e words[1]
	for line in (command $program __complete -- $words "$current" 2>/dev/null)
		switch $line
			case :files
				__fish_complete_path $typed
			case :folders
				__fish_complete_directories $typed
			case '*'
				printf '%s\n' $line
		end
	end
end
complete -c devtool -f -a '(__devtool_complete)'
