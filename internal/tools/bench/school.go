package main

import (
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	hugeSide  = 50
	hugeGames = 201
	pupils    = 60
	password  = "a pupil's password" //nolint:gosec // It opens only accounts that the run makes and discards.
)

// school is the database of the sharing section, and the players in it.
type school struct {
	database string
	tables   []*table
	pupils   []pupil
	// huge holds the ids of the full 50x50 games.
	huge []string
	// others are two players who have no part in any load.
	others pair
}

// pupil has a password, a 15x15 game against hard in which to move, and a finished game to review.
type pupil struct {
	name, token        string
	computer, finished string
}

// buildSchool fills a database through a server with a raised limit.
func (b *bench) buildSchool() *school {
	log.Printf("storing %d full games of %dx%[2]d", hugeGames, hugeSide)
	s := b.serveFresh("sharing")
	defer s.stop()
	c := s.dial()
	defer c.close()
	sc := &school{database: s.database, others: c.signUp("other")}
	for i, p := range s.signUp(atOnce) {
		sc.tables = append(sc.tables, &table{pair: p, games: 100 * i})
	}
	sc.pupils = together(s, pupils/2, enrolPair)

	cells, giants := fullBoard(hugeSide), c.signUp("giant")
	opening := len(cells) - 2
	fields := fmt.Sprintf(`,"rows":%d,"win_length":5,"opening":%s`, hugeSide, cellsJSON(cells[:opening]))
	for range hugeGames {
		game := c.create(giants, fields)
		for ply := opening; ply < len(cells); ply++ {
			c.move(giants, game, ply, cells[ply])
		}
		sc.huge = append(sc.huge, game)
	}
	for queryValue[bool](b, s.database, `SELECT EXISTS (TABLE explorer_queue) OR EXISTS (TABLE position_queue)`) {
		time.Sleep(100 * time.Millisecond)
	}
	// A later date keeps them at the head of the lists, where the bystanders' games would replace them.
	b.exec(s.database, `UPDATE results SET finished_at = finished_at + interval '1 day' WHERE variant = '50x50x5'`, `VACUUM ANALYZE`)
	return sc
}

// enrolPair makes two pupils. Their games start with random moves, so that no two searches are alike.
func enrolPair(n int, c *client) (two []pupil) {
	name, random := fmt.Sprint("pupil", n), seeded(n)
	p, variant := c.signUp(name), must(domain.ParseVariant("15x15x5"))
	for i, suffix := range []string{"x", "o"} {
		c.expect(http.StatusNoContent, "PUT", "/v1/me/password", p.tokens[i], `{"password":"`+password+`"}`)
		finished := c.create(p, bigFields)
		for ply, cell := range randomGame(variant, random)[:20] {
			c.move(p, finished, ply, cell)
		}
		c.expect(http.StatusOK, "POST", "/v1/games/"+finished+"/resign", p.tokens[0], "")
		opening := []domain.Cell{{Row: 6, Col: 4 + random.IntN(7)}, {Row: 8, Col: 4 + random.IntN(7)}}
		computer := c.post("/v1/games", p.tokens[i], `{"opponent":"computer","level":"hard","opening":`+cellsJSON(opening)+bigFields+`}`)
		two = append(two, pupil{name + suffix, p.tokens[i], field(computer, "id"), finished})
	}
	return two
}

// playerWithGames makes a player with so many unfinished, rated 3x3 games of two moves, against
// 100 opponents, and returns the player's token. The games are written in SQL.
func (t *trial) playerWithGames(name string, games int) string {
	c := t.server.dial()
	defer c.close()
	token := field(c.post("/v1/players", "", `{"name":"`+name+`"}`), "token")
	t.exec(t.server.database, fmt.Sprintf(`
		WITH opponents AS (
			INSERT INTO players (public_id, name, name_key)
			SELECT '%[1]s' || n, '%[1]s' || n, '%[1]s' || n FROM generate_series(1, 100) AS n RETURNING id
		), made AS (
			INSERT INTO games (created_at, created_by, x_id, o_id, opening_plies, rated, imported, first_mark, public_id, variant)
			SELECT clock(), p.id, p.id, o.id, 0, true, false, 'X',
				translate(left(md5(p.id || ' ' || o.id || ' ' || n), 16), '0189', 'wxyz'), '3x3x3'
			FROM players AS p, opponents AS o, generate_series(1, %[2]d / 100) AS n WHERE p.name = '%[1]s'
			ORDER BY n RETURNING id, created_at, x_id, o_id
		), moved AS (
			INSERT INTO moves (game_id, at, seq, kind, "row", col, mark, writer)
			SELECT id, created_at, seq, 'place', 0, seq, mark, 4 FROM made, (VALUES (1, 'X'), (2, 'O')) AS m (seq, mark)
		)
		INSERT INTO open_games (game_id, created_at, x_id, o_id, rated, waiting, variant)
		SELECT id, created_at, x_id, o_id, true, false, '3x3x3' FROM made`, name, games), `VACUUM ANALYZE games, moves, open_games`)
	return token
}
