package domain

// wordOr is ParseWord for an optional field, whose default is the first choice.
func wordOr[W ~string](field string, text W, choices ...W) (W, error) {
	if text == "" {
		return choices[0], nil
	}
	return ParseWord(field, string(text), choices...)
}
