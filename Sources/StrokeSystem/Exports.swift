// The one place that picks the platform's C library and the light part of Foundation.

#if canImport(Darwin)
    @_exported import Darwin
    @_exported import Foundation
#else
    @_exported import FoundationEssentials
    @_exported import Glibc
#endif
