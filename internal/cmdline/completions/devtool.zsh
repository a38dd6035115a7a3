#compdef devtool
_devtool() {
	local line
	local -a found
	for line in ${(f)"$(command ${(Q)words[1]/#\~/$HOME} __complete -- "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"}; do
		case $line in
		:files) compset -P '--*='; _files; return ;;
		:folders) compset -P '--*='; _files -/; return ;;
		*) found+=("${${${line//\\/\\\\}//:/\\:}/$'\t'/:}") ;;
		esac
	done
	_describe devtool found
}

if [[ $funcstack[1] == _devtool ]]; then
	_devtool "$@"
else
	compdef _devtool devtool
fi
