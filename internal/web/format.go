package web

import (
	"fmt"
	"html/template"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

var functions = template.FuncMap{
	"asset":       func(name string) string { return "/assets/" + name + "?v=" + assetVersion() },
	"gamePath":    gamePath,
	"playerPath":  playerPath,
	"variantName": variantName,
	"outcome":     outcome,
	"duration":    duration,
	"thumbnail":   newThumbnail,
	"iso":         func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
	"date":        func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") },
	"dayOnly":     dayOnly,
	"round":       func(n float64) string { return strconv.FormatFloat(n, 'f', 0, 64) },
	"count":       count,
	"options":     options,
}

// dayOnly reports whether a game was imported with a date that had no time.
// Such a date is stored as midnight in UTC, and is the same day in every time zone.
func dayOnly(g *domain.Game) bool {
	return g.Imported && g.CreatedAt.Equal(g.CreatedAt.Truncate(24*time.Hour))
}

func gamePath(id string) string { return "/games/" + url.PathEscape(id) }

// playerPath is "" for a name that has no page: a label, or a deleted account's.
func playerPath(p domain.Player) string {
	if p.ID == "" || p.Name == domain.DeletedName {
		return ""
	}
	return "/players/" + url.PathEscape(p.Name)
}

func variantName(v domain.Variant) string {
	name := fmt.Sprintf("%d×%d", v.Rows, v.Cols)
	switch {
	case v.Rule == domain.Exact:
		return fmt.Sprintf("%s, exactly %d in a row", name, v.WinLength)
	case v == domain.DefaultVariant():
		return name
	}
	return fmt.Sprintf("%s, %d in a row", name, v.WinLength)
}

// nameOf returns who plays a side, or its mark if nobody is named.
func nameOf(g *domain.Game, mark domain.Mark) string {
	if name := g.Seat(mark).Name; name != "" {
		return name
	}
	return string(mark)
}

var endings = map[domain.Ending]string{
	domain.EndingResignation: " by resignation",
	domain.EndingTimeout:     " on time",
	domain.EndingAgreement:   " by agreement",
	domain.EndingForfeit:     " by forfeit",
	domain.EndingDecision:    " by the operator's decision",
	domain.EndingVoid:        " by the operator",
}

// outcome says in a few words how a game stands.
func outcome(g *domain.Game) string {
	switch {
	case g.Status == domain.Waiting:
		return "Waiting for an opponent"
	case g.Status == domain.Active:
		return nameOf(g, g.NextTurn()) + " to move"
	case g.Status == domain.Aborted:
		return "Aborted" + endings[g.Ending]
	case g.Winner == "":
		return "Drawn" + endings[g.Ending]
	}
	return nameOf(g, g.Winner) + " won" + endings[g.Ending]
}

// duration writes a time limit in the largest unit that divides it.
func duration(d time.Duration) string {
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{24 * time.Hour, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}} {
		if d%unit.size == 0 {
			return count(int(d/unit.size), unit.name)
		}
	}
	return count(int(d/time.Second), "second")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// option is a choice in a form.
type option struct {
	Value, Label string
	Chosen       bool
}

// options reads choices written "value:Label".
func options(chosen string, choices ...string) []option {
	list := make([]option, len(choices))
	for i, choice := range choices {
		value, label, _ := strings.Cut(choice, ":")
		list[i] = option{value, label, strings.EqualFold(value, chosen)}
	}
	return list
}

// link returns a path with the parameters that are not empty, after some changes,
// given as names and values.
func link(path string, query url.Values, changes ...string) string {
	kept := url.Values{}
	for name, values := range query {
		for _, value := range values {
			if value != "" {
				kept.Add(name, value)
			}
		}
	}
	for i := 0; i+1 < len(changes); i += 2 {
		if kept.Del(changes[i]); changes[i+1] != "" {
			kept.Set(changes[i], changes[i+1])
		}
	}
	if len(kept) == 0 {
		return path
	}
	return path + "?" + kept.Encode()
}

// only returns the named parameters, for a link to a route that refuses others.
func only(query url.Values, names ...string) url.Values {
	kept := url.Values{}
	for _, name := range names {
		kept[name] = query[name]
	}
	return kept
}
