package sheet

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+x": "'+x", "-x": "'-x", "@x": "'@x", "007": "'007", "1-2": "'1-2", "1E5": "'1E5", "True": "'True",
		"'=1": "''=1", "a;=1+1": "a;'=1+1", "d'onore": "d'onore", "大帅": "大帅", "2pac": "2pac", "a=b": "a=b", "": "",
	} {
		assert.Equal(t, want, Text(text))
	}
}

func TestAFileHasABOMAndCRLF(t *testing.T) {
	var out strings.Builder
	w := NewWriter(&out, "name")
	require.NoError(t, w.Write([]string{`Hoàng, "Lê"`}))
	require.NoError(t, w.Close())
	assert.Equal(t, "\ufeffname\r\n\"Hoàng, \"\"Lê\"\"\"\r\n", out.String())
}
