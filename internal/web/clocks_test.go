package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

const threeDays = `"clock":{"initial_seconds":259200,"increment_seconds":86400,"max_seconds":259200}`

// clocks is what the clocks in a part of a page show, from the top.
func (e node) clocks() (shown []string) {
	for _, span := range e.all("span") {
		if span.attr("role") == "timer" {
			shown = append(shown, span.text())
		}
	}
	return shown
}

func TestTheFormSetsAnyClock(t *testing.T) {
	s, ann, _ := annAndBob(t)
	front := newGuest(t, s, ann).get("/")
	custom := func(span string) []string {
		parts := strings.Split(span, ",")
		return []string{"clock", "custom", "initial", parts[0], "initial_unit", parts[1], "increment", parts[2], "increment_unit", parts[3]}
	}
	for _, c := range []struct {
		typed        []string
		name, stored string
	}{
		{[]string{"clock", "300-3", "time_limit", "30"}, "5+3", `300,"increment_seconds":3,"max_seconds":null`},
		{[]string{"clock", "259200-86400"}, "3 days + 1", `259200,"increment_seconds":86400,"max_seconds":259200`},
		{custom(" 1,minutes,,seconds"), "1+0", `60,"increment_seconds":0,"max_seconds":null`},
		{custom("14,days,12,hours"), "14 days + 12 hours", `1209600,"increment_seconds":43200,"max_seconds":1209600`},
	} {
		p := front.press("make-link", c.typed...)
		assert.Contains(t, p.text(), "· "+c.name+" ·")
		assert.Contains(t, string(s.Get(p.game().Path()).Body), `"initial_seconds":`+c.stored)
	}
	for span, cause := range map[string]string{
		"0,minutes,1,seconds": "Each player's time", "61,days,0,days": "60 days", "99999999999,days,0,days": "60 days", "5,minutes,-1,seconds": "added",
	} {
		front.press("make-link", custom(span)...).refused(422, cause).keeps("make-link", custom(span)...)
	}
	front.press("make-link", custom("five,minutes,0,seconds")...).refused(400, "whole number")
	front.guest.post("/play", "against=anyone&clock=7").refused(422, "clocks")
	assert.Equal(t, "computer", front.press("play-computer", "clock", "180-2").game().Players.O)
}

func TestBothBanksShowInPlayOnTilesAndInTheReplay(t *testing.T) {
	s, ann, bob := annAndBob(t)
	id := s.Create(ann, bob, `"clock":{"initial_seconds":36000,"increment_seconds":600}`).ID
	// A clock drops its seconds from an hour up, and the half minutes leave room for the test's own time.
	think := func(d time.Duration) { s.AdvanceTo(s.Now().Add(d - 30*time.Second)) }
	think(time.Hour)
	s.Play(id, ann, bob, apitest.Cell{0, 0})
	think(2 * time.Hour)
	g := newGuest(t, s, ann)
	assert.Equal(t, []string{"8 h", "9 h 10 min"}, g.get("/games/"+id).clocks())
	assert.Equal(t, []string{"8 h", "9 h 10 min"}, g.get("/").first("id", "game-"+id).clocks())
	assert.Equal(t, []string{"9 h 10 min", "8 h"}, newGuest(t, s, apitest.Player{}).get("/").first("id", "game-"+id).clocks())

	s.Play(id, bob, ann, apitest.Cell{1, 1})
	think(10 * time.Hour)
	for ply, want := range map[string][]string{"0": {"10 h", "10 h"}, "1": {"10 h", "9 h 10 min"}, "2": {"8 h 10 min", "0:00"}} {
		assert.Equal(t, want, g.get("/games/"+id+"?ply="+ply).clocks(), ply)
	}
}

func TestAHolidayShowsUntilWhenAlsoToTheOpponent(t *testing.T) {
	s, ann, bob := annAndBob(t)
	away, other := newGuest(t, s, ann), newGuest(t, s, bob)
	address := "/games/" + s.Create(ann, bob, threeDays).ID
	last := s.Now().UTC().AddDate(0, 0, 6)
	until := last.AddDate(0, 0, 1).Format("2 Jan 2006") + ", 00:00 UTC"

	form, tooLate := away.get("/account/play"), last.AddDate(0, 2, 0).Format(time.DateOnly)
	form.press("take-holiday", "until", tooLate).refused(http.StatusUnprocessableEntity, "30").keeps("take-holiday", "until", tooLate)
	form = form.press("take-holiday", "until", last.Format(time.DateOnly)).ok()
	assert.Equal(t, "23 days left", form.first("id", "days-left").text())
	assert.Contains(t, away.get("/").first("id", "holiday").text(), until)
	s.AdvanceTo(s.Now().Add(4 * 24 * time.Hour))
	assert.Contains(t, away.get(address).text(), "You are on holiday. Your clock is stopped until "+until)
	assert.Contains(t, other.get(address).text(), "ann is on holiday. Their clock is stopped until "+until)
	assert.Contains(t, other.get("/").text(), "ann is away until "+until)

	assert.Nil(t, form.press("end-holiday").ok().first("id", "holiday").Node)
	assert.NotContains(t, other.get(address).text(), "stopped until")
	assert.Equal(t, "ann to move", other.get(address).state())
}
