- lines: [move(players]
  becomes: [or 1]
  why: It then reads only the extension's format, in which a single player is judged too.
