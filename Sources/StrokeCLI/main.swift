import StrokeKit
import StrokeSystem

exit(run(Array(CommandLine.arguments.dropFirst())).rawValue)
