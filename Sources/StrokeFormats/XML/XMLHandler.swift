/// Receives the content of an XML file in order. An error that it throws ends the reading, and is given the
/// current line if it has none.
package protocol XMLHandler: AnyObject {
    func start(_ tag: XMLTag) throws
    /// Takes all the text between two tags in one piece, white space and CDATA included. It is never empty.
    func text(_ text: XMLText) throws
    /// Takes an end tag's name without its prefix. An empty element ends too.
    func end(_ name: XMLText) throws
}
