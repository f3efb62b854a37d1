// The manual's Swift code. The tests run it in a folder with the files that it names, and check what it prints.

try openSaveAndDraw()
let tick = try makeDocument()
try catchErrors()
try acceptLosses(of: tick)
try readUpload()
try append(tick.drawings[0].strokes[0])
try encode(tick.drawings[0].strokes[0])
try runBatch()
try registerFormat(for: tick)
try record()
synthesizeTime()
