package roster

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// CleanName returns a real name as it is stored, or an error if it is empty or too long.
func CleanName(name string) (string, error) {
	switch name = tidy(name); {
	case name == "":
		return "", unclear("A real name cannot be empty.")
	case utf8.RuneCountInString(name) > MaxNameLength:
		return "", unclear("A real name may have at most %d characters.", MaxNameLength)
	}
	return name, nil
}

// Key returns what two spellings of one real name have in common. It ignores letter case, the
// form and width of characters, spacing, punctuation, and the order of "Surname, Name".
// Accents and the order of words otherwise count, since they tell people apart.
func Key(name string) string {
	folded := cases.Fold().String(norm.NFKC.String(givenFirst(tidy(name))))
	return norm.NFC.String(tidy(strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("'’‘ʼ`", r), unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsPunct(r):
			return ' '
		}
		return r
	}, folded)))
}

// tidy composes characters, drops invisible ones and leaves single spaces between words. It
// keeps the joiners with which some scripts are spelled.
func tidy(text string) string {
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r):
			return -1
		}
		return r
	}, text)
	return norm.NFC.String(strings.Join(strings.Fields(visible), " "))
}

var (
	// bullet is the number or mark before an item of a list.
	bullet = regexp.MustCompile(`^(\d+[.):]? |\d+[.)]|[-–*] |[•·▪]) ?`)
	// suffix is what follows a comma without being a given name.
	suffix = regexp.MustCompile(`(?i)^(jn?r|sn?r|ii|iii|iv)\.?$`)
)

// givenFirst turns "Surname, Name" round. A suffix such as "Jr." stays at the end.
func givenFirst(name string) string {
	var parts, suffixes []string
	for _, part := range strings.FieldsFunc(name, func(r rune) bool { return r == ',' || r == '，' }) {
		if part = strings.TrimSpace(part); suffix.MatchString(part) {
			suffixes = append(suffixes, part)
		} else if part != "" {
			parts = append(parts, part)
		}
	}
	if len(parts) > 2 {
		return name
	}
	if len(parts) == 2 {
		parts[0], parts[1] = parts[1], parts[0]
	}
	return strings.Join(append(parts, suffixes...), " ")
}

// isName reports whether text could be a name. A leading # marks a comment, or a spreadsheet's error.
func isName(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) && text[0] != '#' }
