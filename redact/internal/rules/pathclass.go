package rules

import (
	"path"
	"strconv"
)

// PathClass is all that the rules ask about a path: the same content gives the
// same matches at any two paths of one class.
func PathClass(file string) string {
	return path.Base(file) + "/" + strconv.FormatBool(isTest(file)) + strconv.FormatBool(isTranslation(file))
}
