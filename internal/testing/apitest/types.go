package apitest

import "time"

// These types are a client's own reading of the API and share nothing with the
// server's. A null string reads as "".

// Player is an account, with its token if the reply had one.
type Player struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token"`
}

// Cell is {row, col}.
type Cell [2]int

// Seats holds a value for each mark.
type Seats struct{ X, O string }

// Game is a game; an item of a list has no Board.
type Game struct {
	ID            string                    `json:"id"`
	Player1       string                    `json:"player1"`
	Player2       string                    `json:"player2"`
	Board         [][]string                `json:"board"`
	NextTurn      string                    `json:"next_turn"`
	Winner        string                    `json:"winner"`
	Players       Seats                     `json:"players"`
	PlayerIDs     Seats                     `json:"player_ids"`
	ImportedBy    string                    `json:"imported_by"`
	Rows          int                       `json:"rows"`
	Cols          int                       `json:"cols"`
	WinLength     int                       `json:"win_length"`
	Rule          string                    `json:"rule"`
	Rated         bool                      `json:"rated"`
	Level         string                    `json:"level"`
	OpeningPlies  int                       `json:"opening_plies"`
	Ply           int                       `json:"ply"`
	Seq           int                       `json:"seq"`
	Status        string                    `json:"status"`
	Ending        string                    `json:"ending"`
	Message       string                    `json:"message"`
	WinningLine   []Cell                    `json:"winning_line"`
	DrawOffer     string                    `json:"draw_offer"`
	MoveTimeLimit int                       `json:"move_time_limit_seconds"`
	Deadline      *time.Time                `json:"deadline"`
	CreatedAt     time.Time                 `json:"created_at"`
	UpdatedAt     time.Time                 `json:"updated_at"`
	FinishedAt    *time.Time                `json:"finished_at"`
	Invited       string                    `json:"invited"`
	Clock         *Clock                    `json:"clock"`
	PausedUntil   struct{ X, O *time.Time } `json:"paused_until"`
	Holidays      bool                      `json:"holidays"`
	OpeningRule   string                    `json:"opening_rule"`
	Phase         string                    `json:"phase"`
}

// Clock is a game's clock.
type Clock struct {
	Initial     int                  `json:"initial_seconds"`
	Increment   int                  `json:"increment_seconds"`
	Max         int                  `json:"max_seconds"`
	RemainingMS struct{ X, O int64 } `json:"remaining_ms"`
}

// Account is what players read of themselves.
type Account struct {
	Player
	Challenges string `json:"challenges"`
	TimeZone   string `json:"time_zone"`
	Holiday    struct {
		Until    *time.Time `json:"until"`
		DaysLeft int        `json:"days_left"`
	} `json:"holiday"`
}

// Path is the game's address; its other routes are below it.
func (g Game) Path() string { return "/v1/games/" + g.ID }

// LogRow is one row of a game's log.
type LogRow struct {
	Seq    int        `json:"seq"`
	Kind   string     `json:"kind"`
	Player string     `json:"player"`
	At     time.Time  `json:"at"`
	Ply    *int       `json:"ply"`
	Row    *int       `json:"row"`
	Col    *int       `json:"col"`
	Until  *time.Time `json:"until"`
}

// Record is a player's results in one variant.
type Record struct {
	Rating    float64 `json:"rating"`
	Deviation float64 `json:"deviation"`
	Games     int     `json:"games"`
	Wins      int     `json:"wins"`
	Draws     int     `json:"draws"`
	Losses    int     `json:"losses"`
}

// VariantRecord is one variant of a Profile.
type VariantRecord struct {
	Record
	Variant    string `json:"variant"`
	Streak     int    `json:"streak"`
	BestStreak int    `json:"best_streak"`
}

// Profile is what anyone may read of a player.
type Profile struct {
	ID       string          `json:"id"`
	Name     string          `json:"name"`
	Variants []VariantRecord `json:"variants"`
}

// Standing is one line of a leaderboard.
type Standing struct {
	Record
	Rank  int     `json:"rank"`
	ID    string  `json:"id"`
	Name  string  `json:"name"`
	Score float64 `json:"score"`
}

// List is one page.
type List[T any] struct {
	Items      []T    `json:"items"`
	NextCursor string `json:"next_cursor"`
}

// Problem is an error reply.
type Problem struct {
	Status int    `json:"status"`
	Title  string `json:"title"`
	Detail string `json:"detail"`
	Code   string `json:"code"`
}
