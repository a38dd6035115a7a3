package spelling

import "strings"

// minDistinctiveLetters keeps out pairs such as "isOk" and "to_s".
const minDistinctiveLetters = 6

// Distinctive reports whether a name is unlikely to be met by chance: it has two words or more.
func Distinctive(name string) bool {
	words := Words(name)
	folded := strings.Join(words, "")
	return len(words) > 1 && len(folded) >= minDistinctiveLetters && !OneOf(folded, stockNames)
}

// LooksLikeCode reports whether a spelling cannot be a word of a sentence.
func LooksLikeCode(name string) bool {
	hasHump := len(Words(name)) > 1 && !strings.ContainsAny(name, "- .:")
	return hasHump || strings.Contains(name, "_")
}

// Everyday reports whether a name of one word is also plain English, or any programmer's term.
func Everyday(name string) bool {
	word := Fold(name)
	return OneOf(word, everydayWords) || OneOf(strings.TrimSuffix(word, "s"), everydayWords) || OneOf(word, stockNames)
}

// stockNames belong to languages and common libraries as much as to any project.
const stockNames = "tostring tojson todict tolist toarray valueof hashcode setupclass teardown teardownclass marshaljson unmarshaljson " +
	"marshalyaml unmarshalyaml marshaltext unmarshaltext servehttp roundtrip readfile writefile readdir readall readline writeline mkdirall " +
	"removeall tempdir tmpdir filename filepath pathname dirname basename username hostname homedir rootdir baseurl isempty isvalid foreach " +
	"hasprefix hassuffix startswith endswith indexof fromstr tostr asstr intoiter getname getvalue setvalue getmessage gettype github gitlab " +
	"javascript typescript websocket postgresql mongodb graphql openapi powershell readonly builtin standalone timeout stdout stdin stderr " +
	"nodemodules contenttype contentlength useragent statuscode exitcode settimeout cleartimeout structuredclone typeerror valueerror " +
	"timeouterror filenotfounderror connectionerror permissionerror modulenotfounderror filesystem commandline namespace metadata subcommand " +
	"online offline classname cancellationtoken pullrequest x8664 utf8 base64 sha256 macos freebsd openbsd netbsd"

// everydayWords are those that packages, tools and functions are often named after.
const everydayWords = "action add all annotation any api app archive arg argument assert async attr auth await backoff base benchmark binary " +
	"black body bool buffer build bundle byte cache call cargo change check checkout class clean cli click client clipboard clock clone close " +
	"code collection color colour command comment common compare compile compression config configuration connect console content context " +
	"convert cookie copy core count cover coverage create crypto css cursor data date debug default delay delete deploy deprecated diff dir " +
	"directory doc docker download edit either empty encoding entry env environment error event example exception exec execute exit expect " +
	"export extend extension false fetch field file filter find flag form format function future generate get git glob global go group hash " +
	"header help hex history home hook host html http https id ignore image import index info init input inspect install io item java js json " +
	"key label language level lib license line link lint linux list load local lock log logger logging main make map markdown match merge " +
	"message method metric mime mock mode model module move name net next nil node none null number object once open option output package " +
	"page parallel parse parser patch path pattern pip platform plugin pool port print process progress project prompt property proxy publish " +
	"python query queue random range read regex release remove render replace report request require reset resolve resource response result " +
	"retry root route router ruby rule run runner runtime rust save schema scope script search send serve server service session set setting " +
	"setup shell should signal size slug socket sort source spec split sql stack stale start state static status stop store stream string " +
	"style support sync system table tag tar target task temp template term terminal test testing text thread time timer title token toml " +
	"tool trace tracing tree true type typing unicode update upgrade upload uri url use user util uuid validate validator value version view " +
	"wait warning watch web wheel which window worker write xml yaml zip"
