# bash completion for devtool
_devtool() {
	# bash also splits words at : and =, so those pieces are joined again.
	local rest=${COMP_LINE:0:COMP_POINT} words=() piece i line
	for ((i = 0; i <= COMP_CWORD; i++)); do
		if [[ $i == 0 || $rest == [[:space:]]* ]]; then
			words+=("")
			rest=${rest#"${rest%%[![:space:]]*}"}
		fi
		piece=${rest:0:${#COMP_WORDS[i]}}
		rest=${rest:${#piece}}
		words[${#words[@]} - 1]+=${piece//[\\\"\']/}
	done
	local whole=${words[${#words[@]} - 1]} typed=${2//[\\\"\']/}
	COMPREPLY=()
	while IFS= read -r line; do
		case $line in
		:files) compopt -o default 2>/dev/null ;;
		:folders) compopt -o dirnames 2>/dev/null ;;
		*)
			line=${line%%$'\t'*}
			printf -v line %q "${line:${#whole}-${#typed}}"
			COMPREPLY+=("${line//\\,/,}")
			;;
		esac
	done < <(command "${words[0]/#\~/$HOME}" __complete -- "${words[@]:1}" 2>/dev/null)
}
complete -F _devtool devtool
