// Package wiring names the parts of one server that its routes and its pages share,
// beside the domain.Service. A new feature's service gets a field here.
//
// It may import the packages of those parts. Package app fills them in.
package wiring

import (
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/admin"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/challenge"
	"github.com/tictactoe/tictactoe/internal/club"
	"github.com/tictactoe/tictactoe/internal/directory"
	"github.com/tictactoe/tictactoe/internal/holiday"
	"github.com/tictactoe/tictactoe/internal/imports"
	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/practice"
	"github.com/tictactoe/tictactoe/internal/sso"
	"github.com/tictactoe/tictactoe/internal/study"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/upkeep"
	"github.com/tictactoe/tictactoe/internal/upload"
)

// Parts are shared by the routes and the pages of one server.
type Parts struct {
	Gate        *access.Gate
	Uploads     *upload.Spool
	Imports     imports.Service
	Agenda      catalog.Agenda
	Practice    practice.Service
	Directory   *directory.Service
	Challenges  challenge.Service
	Holidays    holiday.Service
	Clubs       club.Service
	Admin       admin.Service
	Tournaments *tournament.Service
	Notices     *notice.Service
	Computer    *study.Computer
	Reviews     *study.Reviews
	Upkeep      *upkeep.Service
	SSO         *sso.Service // nil on a server with no provider
}
