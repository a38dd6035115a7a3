package removal

// rule is one sort of mention. Each has a fixture in testdata/rules.
type rule struct {
	name    string
	kinds   kinds
	spelled spelled // at least
	verdict verdict
	applies func(mention) bool
}

// rules are tried in order, and the first that applies decides.
var rules = []rule{
	{"name given", given, whole, sure, mention.isGivenName},
	{"words of a name given", given, anyhow, doubtful, mention.resemblesGivenName},

	// A reference to the old address is stale, whatever else has the name now.
	{"import of a deleted module", paths, exact, sure, mention.importsOldModule},
	{"dotted name of a deleted module", paths, exact, sure, mention.isDottedModule},
	{"link into this repository", paths, anyhow, sure, mention.isURLOfOldPath},
	{"path that led to it", paths, anyhow, sure, mention.isOldPath},
	{"pattern that matches nothing now", globs, anyhow, sure, always},
	{"link to a deleted heading", anchors, anyhow, sure, mention.linksToOldHeading},
	{"taken from its old module", topLevel, exact, sure, mention.isTakenFromOldModule},
	{"member of its old owner", members, exact, sure, mention.isMemberOfOldOwner},
	{"argument of its old function", parameters, exact, sure, mention.isArgumentOfOldFunction},
	{"key under its old parent", members | settings, exact, sure, mention.isUnderOldParent},
	{"key among its old siblings", members | settings, exact, sure, mention.isAmongOldSiblings},
	{"flag of its old command", flags, exact, sure, mention.isFlagOfOldCommand},
	{"subcommand after its old parent", subcommands, exact, sure, mention.followsOldParent},
	{"value given to its old owner", values, exact, sure, mention.isGivenToOldOwner},
	{"value beside its old siblings", values, exact, sure, mention.isListedWithOldValues},

	// A name alone is stale only when nothing else can be meant.
	{"alive elsewhere", everything, anyhow, quiet, mention.isAliveElsewhere},
	{"defined in this file", symbols | general, exact, quiet, mention.isDefinedHere},
	{"name of another library", symbols, exact, quiet, mention.isAnotherLibrarys},
	{"flag of another program", flags | settings | general, whole, quiet, mention.isAnotherProgramsFlag},

	{"name of the file", files, anyhow, sure, mention.isBareFileName},
	{"name of the folder", folders, exact, sure, mention.isBareFolderName},
	{"name of the module", files, exact, sure, mention.isBareModuleName},
	{"unused entry of a manifest", dependencies, anyhow, sure, mention.isUnusedEntry},
	{"name of the dependency", dependencies, anyhow, sure, mention.namesDependency},
	{"flag", flags | settings | general, whole, sure, mention.isOwnFlag},
	{"flag without its dashes", flags, whole, sure, mention.isUndashedFlag},
	{"subcommand", subcommands, exact, sure, mention.isOwnSubcommand},
	{"task after its runner", tasks, anyhow, sure, mention.followsRunner},
	{"setting", settings, whole, sure, mention.isOwnSetting},
	{"setting as a variable", settings, anyhow, sure, mention.isSettingAsVariable},
	{"environment variable", variables, exact, sure, mention.isOwnVariable},
	{"name in a stand-in", topLevel | members, exact, sure, mention.isInStandIn},
	{"name in code", topLevel | members, exact, sure, mention.isStaleCode},
	{"name in a comment", topLevel | members, exact, sure, mention.isStaleComment},
	{"name in a document", symbols, exact, sure, mention.isStaleWriting},
	{"name that a deleted line quoted", general | values, exact, sure, mention.isStaleLiteral},

	{"words of the module", files, anyhow, doubtful, mention.resemblesModule},
	{"lookalike", dependencies | names&^general, whole, doubtful, mention.isLookalike},
}

// limits lower the verdict of a rule, for where the mention stands. The first that applies decides.
var limits = []rule{
	{"history or vendored code", everything, anyhow, quiet, mention.isInHistory},
	{"marked as allowed", everything, anyhow, quiet, mention.isAllowed},
	{"written by the change", everything, anyhow, quiet, mention.isDeliberate},
	{"tells of the past", everything, anyhow, quiet, mention.tellsOfThePast},
	{"test of absence", everything, anyhow, quiet, mention.testsAbsence},
	{"part of a package that left", names | paths | dependencies, anyhow, doubtful, mention.mayHaveMovedOut},
	{"notes in a hidden folder", everything, anyhow, doubtful, mention.isInHiddenNotes},
	{"recorded or generated", everything, anyhow, doubtful, mention.isRecorded},
}
