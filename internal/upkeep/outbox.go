package upkeep

import (
	"fmt"
	"time"
)

// stuckAfter is far longer than a due notice waits on a server that keeps up.
const stuckAfter = 2 * time.Minute

// FailingMail counts the addresses whose waiting mail has failed more than once, the last
// time after any mail had got through. Failure is the latest reason.
type FailingMail struct {
	Addresses int
	Failure   string
}

func (r *Report) addOutbox(lag time.Duration, mail FailingMail) {
	text := "Notices go out on time."
	if mail.Addresses > 0 {
		text = "Mail is waiting."
		r.warn("Mail is stuck in the outbox", fmt.Sprintf("Mail to %s keeps failing: %s", count(mail.Addresses, "address", "addresses"), mail.Failure),
			"See that the mail server runs and accepts --smtp-url and --mail-from. The mail is tried again by itself.")
	}
	if lag > stuckAfter {
		text = "It is " + span(lag) + " behind."
		r.warn("The outbox is stuck", "A notice that is due has waited for "+span(lag)+".",
			"Read the server's log, and see that the database takes writes. If the server is only busy, add another.")
	}
	r.state("Outbox", text)
}
