package store

// strayMemberSQL holds for a row m of club_members whose club or player is deleted.
const strayMemberSQL = `m.club_id IN (SELECT id FROM clubs WHERE deleted_at IS NOT NULL) OR m.player_id IN (SELECT id FROM players WHERE deleted)`

// strayPupilSQL holds for a row of players that is managed, but is no ordinary member of its
// club, or has a role that a managed account cannot have.
const strayPupilSQL = `managed_by IS NOT NULL AND (admin IS TRUE
	OR NOT EXISTS (SELECT FROM club_members AS m WHERE club_id = managed_by AND player_id = players.id AND NOT (` + strayMemberSQL + `))
	OR EXISTS (SELECT FROM club_members WHERE player_id = players.id AND organiser))`

// clubFaultsSQL selects the memberships and managed accounts that break a rule of clubs, as
// verify reports differences. It shows no real name.
const clubFaultsSQL = `
	SELECT '', json_build_object('club', (SELECT public_id FROM clubs WHERE id = club_id),
		'player', (SELECT public_id FROM players WHERE id = player_id))::text, ''
	FROM club_members AS m WHERE ` + strayMemberSQL + `
	UNION ALL
	SELECT '', json_build_object('player', public_id, 'managed', true)::text, json_build_object('player', public_id, 'managed', false)::text
	FROM players WHERE ` + strayPupilSQL

// repairClubsSQL mends all that clubFaultsSQL finds.
var repairClubsSQL = releaseSQL(strayPupilSQL) + `; DELETE FROM club_members AS m WHERE ` + strayMemberSQL
