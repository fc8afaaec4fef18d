package httpapi_test

import (
	"encoding/hex"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func register(s *apitest.Server, name string) apitest.Reply {
	return s.Post(apitest.Player{}, "/v1/players", `{"name":`+apitest.Quote(name)+`}`)
}

func TestNamesWorkEverywhere(t *testing.T) {
	s, ann, _ := start(t)
	for _, name := range []string{
		"d'onore", "Hoàng", "大帅", "a b", "a+b", "a%20b", "100%", "a%2Fb", "what?#&=;", `"q"\`, "<b>", "=1+1",
		"'; DROP TABLE moves;--", ".a.", "_", "🙂", "שלום", strings.Repeat("大", 32),
	} {
		t.Run(name, func(t *testing.T) {
			s := s.For(t)
			player := s.Register(name)
			require.Equal(t, name, player.Name)
			assert.Equal(t, apitest.Profile{ID: player.ID, Name: name, Variants: []apitest.VariantRecord{}}, s.Profile(name))

			game := s.Play(s.Create(ann, player).ID, ann, player, cell{0, 0}, cell{1, 1})
			assert.Equal(t, name, game.Players.O)
			s.Resign(ann, game.ID).Game(200)
			assert.Equal(t, ids(game), listed(s, "player="+url.QueryEscape(name)))
			assert.Contains(t, table(s, "&limit=7"), line{1, name, 1, 1, 0, 0})
		})
	}
}

func TestPlusInAPathIsAPlusSign(t *testing.T) {
	s, _, _ := start(t)
	spaced, plus := s.Register("é b"), s.Register("é+b")
	for path, want := range map[string]apitest.Player{"%C3%A9+b": plus, "%c3%a9+b": plus, "%C3%A9%2Bb": plus, "%c3%a9%20b": spaced} {
		assert.Equal(t, want.ID, apitest.Decode[apitest.Profile](s.Get("/v1/players/"+path), 200).ID, path)
	}
}

func TestSpellingsOfANameAreOnePlayer(t *testing.T) {
	s, ann, _ := start(t)
	player := s.Register("  Hoàng   Le ")
	assert.Equal(t, "Hoàng Le", player.Name)
	for _, spelling := range []string{"HOÀNG LE", "Hoa\u0300ng Le", "hoàng\u00a0le", "Ｈoàng Le "} {
		register(s, spelling).Problem(409, "name_taken")
		assert.Equal(t, player.Name, s.Profile(spelling).Name)
		assert.Equal(t, player.ID, s.Create(ann, apitest.Player{Name: spelling}).PlayerIDs.O)
	}
	assert.NotEqual(t, player.ID, s.Register("Hoang Le").ID)
}

func TestNamesThatAreRefused(t *testing.T) {
	s, _, _ := start(t)
	before := s.Dump()
	for _, name := range []string{
		"", "   ", ".", "..", "...", "…", "a/b", "a／b", "a\x00b", "a\nb", "\x1b[31m", "a\u202eb", "\u200b",
		strings.Repeat("a", 33), strings.Repeat("大", 33),
	} {
		t.Run(url.QueryEscape(name), func(t *testing.T) {
			assert.Contains(t, strings.ToLower(register(s.For(t), name).Problem(422, "invalid_value")), "name")
		})
	}
	for _, reserved := range []string{"computer", " Computer", "ｃomputer"} {
		assert.Contains(t, register(s, reserved).Problem(409, "name_taken"), "reserved")
	}
	assert.Equal(t, before, s.Dump())
}

func TestProfileHasRecordAndStreaksForEachVariant(t *testing.T) {
	s, ann, bob := start(t)
	s.Win(ann, bob)
	s.Win(ann, bob)
	s.Tie(ann, bob)
	s.Win(ann, bob)
	s.Win(bob, ann)
	s.Win(ann, bob)
	s.Win(bob, ann, `"rated":false`)
	s.Win(bob, ann, `"rows":4`, `"win_length":3`)

	variants := s.Profile("ann").Variants
	for i := range variants {
		variants[i].Rating, variants[i].Deviation = 0, 0
	}
	assert.ElementsMatch(t, []apitest.VariantRecord{
		{Variant: "3x3x3", Record: apitest.Record{Games: 6, Wins: 4, Draws: 1, Losses: 1}, Streak: 1, BestStreak: 2},
		{Variant: "4x4x3", Record: apitest.Record{Games: 1, Losses: 1}},
	}, variants)
}

func TestTokensAreStoredHashed(t *testing.T) {
	s, ann, bob := start(t)
	assert.NotEqual(t, ann.Token, bob.Token)
	assert.GreaterOrEqual(t, len(ann.Token), 22, "128 bits need 22 characters")

	dump := s.Dump()
	hash := apitest.Value[[]byte](s, `SELECT hash FROM tokens t JOIN players p ON p.id = t.player_id WHERE p.name = 'ann'`)
	require.Contains(t, dump, hex.EncodeToString(hash))
	assert.NotContains(t, dump, ann.Token)
	assert.NotContains(t, dump, hex.EncodeToString([]byte(ann.Token)))
	s.Post(apitest.Player{Token: hex.EncodeToString(hash)}, "/v1/games", `{}`).Problem(401, "unauthorized")
}
