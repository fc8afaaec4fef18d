package params

import (
	"archive/zip"
	"go/build"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
)

func TestDatesAsPeopleTypeThem(t *testing.T) {
	// Each is given as both from and to, in Paris.
	const christmas = "2026-12-24T23:00:00Z 2026-12-25T23:00:00Z"
	for text, want := range map[string]string{
		"2026-12-25": christmas, "2026/12/25": christmas, "25.12.2026": christmas, "2026.12.25": christmas, "２０２６-12-25": christmas,
		"2026-1-5":                  "2026-01-04T23:00:00Z 2026-01-05T23:00:00Z",
		"5.1.2026":                  "2026-01-04T23:00:00Z 2026-01-05T23:00:00Z",
		"2026-03":                   "2026-02-28T23:00:00Z 2026-03-31T22:00:00Z",
		"2026":                      "2025-12-31T23:00:00Z 2026-12-31T23:00:00Z",
		"2026-12-25 10:00":          "2026-12-25T09:00:00Z 2026-12-25T09:00:00Z",
		"25.12.2026 9:00:30":        "2026-12-25T08:00:30Z 2026-12-25T08:00:30Z",
		"2026-12-25t10:00:00.5z":    "2026-12-25T10:00:00.5Z 2026-12-25T10:00:00.5Z",
		"2026-12-25 10:00:00 02:00": "2026-12-25T08:00:00Z 2026-12-25T08:00:00Z",
		"2026-12-25T10:00-05:00":    "2026-12-25T15:00:00Z 2026-12-25T15:00:00Z",
	} {
		r := Parse(url.Values{"from": {text}, "to": {text}, "tz": {"Europe/Paris"}}.Encode())
		period := r.Period()
		require.NoError(t, r.Err(), text)
		assert.Equal(t, want, period.From.UTC().Format(time.RFC3339Nano)+" "+period.To.UTC().Format(time.RFC3339Nano), text)
	}
	assert.Equal(t, time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC), Parse("at=2026/12/25+10:00").Time("at"))
}

func TestDatesThatAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"05/12/2026": "ambiguous", "5-12-26 10:00": "ambiguous",
		"2026-02-30": "must be a date", "2026-13": "must be a date", "2026-12 10:00": "must be a date", "12.25.2026": "must be a date", "26": "must be a date",
	} {
		r := Parse(url.Values{"from": {text}}.Encode())
		r.Period()
		assert.ErrorContains(t, r.Err(), want, text)
	}
}

func TestZonesAsPeopleTypeThem(t *testing.T) {
	for query, minutes := range map[string]int{
		"": 0, "utc": 0, "%2B01:00": 60, "+01:00": 60, "-0330": -210, "UTC+2": 120, "gmt-5": -300, "etc/gmt+1": -60, "AMERICA/NEW+YORK": -300,
	} {
		r := Parse("tz=" + query)
		_, offset := time.Date(2026, 1, 1, 0, 0, 0, 0, r.Zone()).Zone()
		require.NoError(t, r.Err(), query)
		assert.Equal(t, minutes*60, offset, query)
	}
	for _, query := range []string{"Local", "local", "+25:00", "+01:60", "Mars/Olympus"} {
		r := Parse("tz=" + query)
		r.Zone()
		assert.Equal(t, domain.CodeInvalidValue, domain.CodeOf(r.Err()), query)
	}
}

func TestEveryZoneIsReadInAnyLetterCase(t *testing.T) {
	zones, err := zip.OpenReader(filepath.Join(build.Default.GOROOT, "lib", "time", "zoneinfo.zip"))
	require.NoError(t, err)
	defer zones.Close()
	require.NotEmpty(t, zones.File)
	for _, file := range zones.File {
		assert.Equal(t, file.Name, zoneWord.ReplaceAllStringFunc(strings.ToLower(file.Name), spellZoneWord))
		_, ok := parseZone(strings.ToUpper(file.Name))
		assert.True(t, ok, file.Name)
	}
}

func TestCellNames(t *testing.T) {
	v := domain.Variant{Rows: 15, Cols: 50}
	for name, cell := range map[string]domain.Cell{
		"a15": {}, "h8": {Row: 7, Col: 7}, "i1": {Row: 14, Col: 8}, "z1": {Row: 14, Col: 25}, "aa2": {Row: 13, Col: 26}, "ax15": {Col: 49},
	} {
		assert.Equal(t, name, CellName(cell, v))
		got, ok := ParseCellName(" "+strings.ToUpper(name), v)
		assert.True(t, ok, name)
		assert.Equal(t, cell, got, name)
	}
	for _, text := range []string{"", "h", "8", "8h", "h-1", "abc1", "h8h7"} {
		_, ok := ParseCellName(text, v)
		assert.False(t, ok, text)
	}
}

func TestTheExplorerReadsCellNamesOnItsBoard(t *testing.T) {
	assert.Equal(t, []domain.Cell{{Row: 7, Col: 7}, {Row: 1, Col: 2}}, Parse("move=h8&move=1,2&variant=gomoku").ExplorerFilter().Moves)
	assert.Equal(t, []domain.Cell{{Row: 2}}, Parse("move=a1").ExplorerFilter().Moves)
}

// FuzzTypedInput holds that any text is refused as the user's mistake, or read as something that can be used.
func FuzzTypedInput(f *testing.F) {
	for _, seed := range []string{"2026-12-25 10:00", "0000", "25.12.2026", "+01:00", "europe/paris", "aa10", "15x15"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"from", "tz", "variant"} {
			r := Parse(url.Values{name: {text}}.Encode())
			switch filter := r.GameFilter(); {
			case r.Err() != nil:
				require.Contains(t, []domain.Code{domain.CodeInvalidRequest, domain.CodeInvalidValue}, domain.CodeOf(r.Err()))
			case strings.TrimSpace(text) == "":
			case name == "from":
				require.False(t, filter.Period.From.IsZero())
			case name == "variant":
				require.NoError(t, filter.Variant.Validate())
			}
		}
		v := domain.Variant{Rows: 50, Cols: 50}
		if cell, ok := ParseCellName(text, v); ok && v.Contains(cell) {
			back, _ := ParseCellName(CellName(cell, v), v)
			require.Equal(t, cell, back)
		}
	})
}
