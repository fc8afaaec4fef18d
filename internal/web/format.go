package web

import (
	"fmt"
	"html/template"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

var functions = template.FuncMap{
	"asset":        func(name string) string { return "/assets/" + name + "?v=" + assetVersion() },
	"gamePath":     gamePath,
	"noticeText":   noticeText,
	"noticePath":   noticePath,
	"host":         host,
	"playerPath":   playerPath,
	"shownName":    shownName,
	"variantName":  variantName,
	"boardName":    boardName,
	"outcome":      outcome,
	"duration":     duration,
	"unsure":       unsure,
	"signed":       signed,
	"clockName":    clockName,
	"clockChoices": clockChoices,
	"timeControl":  timeControl,
	"clock":        clock,
	"iso":          func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
	"date":         func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") },
	"dayOnly":      dayOnly,
	"round":        func(n float64) string { return strconv.FormatFloat(n, 'f', 0, 64) },
	"count":        count,
	"options":      options,
	"plus":         func(a, b int) int { return a + b },
	"presetBoards": presetBoards,
	"span":         newSpanField,
	"timeOf":       timeOf,

	"entrantNote":     entrantNote,
	"formatTerm":      formatTerm,
	"roundName":       roundName,
	"score":           score,
	"stageOf":         stageOf,
	"tieBreakTerm":    tieBreakTerm,
	"tournamentPath":  tournamentPath,
	"tournamentTerms": tournamentTerms,
}

// dayOnly reports whether a game was imported with a date that had no time.
// Such a date is stored as midnight in UTC, and is the same day in every time zone.
func dayOnly(g *domain.Game) bool {
	return g.Imported && g.CreatedAt.Equal(g.CreatedAt.Truncate(24*time.Hour))
}

// host is the player who opened a game with a free seat.
func host(g *domain.Game) domain.Player { return g.Seat(g.FreeSeat.Other()) }

func gamePath(id string) string { return "/games/" + url.PathEscape(id) }

// shownName is a player's name as the pages write it. A banned one may be offensive, so it is hidden.
func shownName(p domain.Player) string {
	if p.Banned && !p.Deleted {
		return "[banned]"
	}
	return p.Name
}

// playerPath is "" for a name that no link leads to: a label, or a deleted or banned account's.
func playerPath(p domain.Player) string {
	if p.ID == "" || p.Banned || p.Name == domain.DeletedName {
		return ""
	}
	return "/players/" + url.PathEscape(p.Name)
}

// duration writes a time limit in the largest unit that divides it.
func duration(d time.Duration) string {
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{day, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}} {
		if d%unit.size == 0 {
			return count(int(d/unit.size), unit.name)
		}
	}
	return count(int(d/time.Second), "second")
}

// clock writes a time as a player's clock shows it. time.js does the same as it runs.
func clock(left time.Duration) string {
	seconds := int(max(0, left+time.Second-1) / time.Second)
	switch minutes, hours := seconds/60, seconds/3600; {
	case hours >= 48 && hours%24 == 0:
		return count(hours/24, "day")
	case hours >= 48:
		return fmt.Sprintf("%d d %d h", hours/24, hours%24)
	case hours >= 1 && minutes%60 == 0:
		return fmt.Sprintf("%d h", hours)
	case hours >= 1:
		return fmt.Sprintf("%d h %d min", hours, minutes%60)
	default:
		return fmt.Sprintf("%d:%02d", minutes, seconds%60)
	}
}

// unsure reports whether a rating rests on too few recent games to mean much.
func unsure(deviation float64) bool { return deviation > 110 }

// signed writes a change of rating.
func signed(change float64) string {
	if n := int(math.Round(change)); n < 0 {
		return "−" + strconv.Itoa(-n)
	}
	return "+" + strconv.Itoa(int(math.Round(change)))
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
