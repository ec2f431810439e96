slidepuzzle(6)

# NAME

slidepuzzle - play the sliding puzzle in a terminal

# SYNOPSIS

*slidepuzzle* [_options_] [_host_] [_port_]++
*slidepuzzle* [_options_] _host_:_port_++
*slidepuzzle* [_options_] _rows_ _columns_

# DESCRIPTION

*slidepuzzle* connects to a *slidepuzzled* server, by default localhost:7000,
and deals a board. Slide the tiles into order, with the gap last. The clock
starts at your first move, and other players' solves appear below the board.

Write an IPv6 address with a port as [::1]:7000. Each address of a host has five
seconds to answer.

# OPTIONS

*--size* _N_, *--size* _WxH_
	N by N, or W columns by H rows. Each is from 2 to 32, and 4 by default.

*--rows* _N_, *--cols* _N_
	One side at a time.

*--seed* _text_
	The same seed and size give everyone the same first board.

*--layout* _text_
	A first board of your own, as in "1 2 3/4 5 6/7 0 8".

*--easy*
	Deal boards only a few moves from solved.

*--daily*
	Begin with today's puzzle, the same for everyone on the server.

*--replay* _id_, *--ghost* _id_
	Watch a kept solve, or race it.

*--export*
	Print your solves as JSON lines, and exit.

*--bot*, *--bot*=_level_
	Race a bot at once: beginner (the default), expert, champion, or a number of
	moves a second.

*--room* _name_
	Race in this room. If you are its host, the size, seed and *--easy* set it up.

*--watch*
	With *--room*, only watch.

*--name* _name_
	The name that other players see.

*--port* _n_
	The server's port.

*--invert*
	The direction keys move the gap instead of a tile.

*-h*, *--help*, *--version*
	Show a summary or the version, and exit.

# KEYS

Arrows, *wasd*, *hjkl*
	Slide a tile that way.

A tile's number
	Slide that tile. Add Enter for 1 when 12 is beside the gap too.

Click
	Slide every tile between that one and the gap.

*u*, *r*, *n*
	Undo a move, restart this board, deal a new one.

Space, Enter
	After a win, deal the next board.

Tab
	Light up the tile to move; again, move it. */solve* shows a whole solution.

*b*
	Race a bot.

*y*
	Deal today's daily puzzle.

*p*, *v*
	Show the records; after a win, replay it.

*i*, *c*
	Invert the direction keys; colour by rows or by fringe.

*m*
	Make a room to race friends in.

*/*, *?*
	Type a command, such as */join friday* or */setup 3 3*; list the commands.

Ctrl-L, Ctrl-Z
	Redraw; suspend.

*q*, Ctrl-C, Ctrl-D
	Quit.

# IN A ROOM

Space
	Be ready or not, and ask for a rematch. A watcher becomes a racer.

*g*
	As host, start now.

*b*
	As host, add a bot.

Esc
	Back out of a countdown.

*t*
	Chat. Enter sends, and Esc closes the line.

*f*, then *y*
	Forfeit. In a race *q* asks too.

*n*, Esc
	Practise alone while you wait; go back to the room.

# RECORDS

Choose with the arrows. Enter replays a solve, *g* races its ghost, and Esc goes
back. In a replay, Space pauses, left and right step, up and down set the speed,
and *r* starts again.

# A LOST CONNECTION

Play on: *slidepuzzle* reconnects by itself, and sends the moves that the server
missed. If the server has forgotten you, it takes your name and room again.

# PLAIN MODE

When input or output is not a terminal, or TERM is dumb, *slidepuzzle* deals or
joins as the options say, and passes lines to the server. Text commands and JSON are
each answered in kind: type *help* for the list. Every reply is printed before
it exits. It does not reconnect.

# ENVIRONMENT

*NO_COLOR*
	Unless empty, turns colour off.

*LC_ALL*, *LC_CTYPE*, *LANG*
	Outside a UTF-8 locale the board is drawn in ASCII.

# FILES

$XDG\_STATE\_HOME/slidepuzzle/keys/HOST\_PORT
	Your private key on that server, and on the next line your name; by default
	under ~/.local/state. */key* shows the key, and */key* _key_ adopts another.
	The one before is added to HOST\_PORT.old.

# EXIT STATUS

0 after quitting or at the end of input, 1 when the server cannot be reached or
the session ends otherwise, 2 for a bad command line, and 128 plus its number after a signal.

# SEE ALSO

*slidepuzzled*(6)
