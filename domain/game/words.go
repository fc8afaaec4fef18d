package game

import (
	"strconv"
	"strings"
)

// ParseWord returns the choice that text spells, in any letter case and with
// stray spaces. Its refusal names the field and lists the choices.
func ParseWord[W ~string](field, text string, choices ...W) (W, error) {
	for _, choice := range choices {
		if strings.EqualFold(strings.TrimSpace(text), string(choice)) {
			return choice, nil
		}
	}
	quoted := make([]string, len(choices))
	for i, choice := range choices {
		quoted[i] = strconv.Quote(string(choice))
	}
	return "", Errorf(CodeInvalidValue, "%s must be one of %s, not %.40q.", field, strings.Join(quoted, ", "), text)
}
