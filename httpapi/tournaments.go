package httpapi

func (a *API) addTournamentRoutes() {}
