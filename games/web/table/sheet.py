from games.presenters.sheet import Sheet as Sheet
