// Package domain plays games on an append-only log. Its [Service] loads a game's
// record, replays it, judges a request by the rules of package game, and appends the
// outcome. It reaches storage through interfaces, and knows no SQL and no HTTP.
//
// The Service is also the one door to accounts, lists, tables, streams and study, each
// of which is a package of its own under internal. Their types have aliases here.
//
// It may import domain/game and those packages.
package domain
