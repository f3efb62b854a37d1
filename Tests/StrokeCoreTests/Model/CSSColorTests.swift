import StrokeCore
import Testing

struct CSSColorTests {
    @Test(arguments: [
        ("#4b0082", "#4b0082"), ("#4B008280", "#4b008280"), ("#f0a", "#ff00aa"), (" #f0a8\n", "#ff00aa88"),
        ("Indigo", "#4b0082"), ("rebeccapurple", "#663399"), ("transparent", "#00000000"),
        ("rgb(1,2,3)", "#010203"), ("RGBA( 1 , 2 , 3 , .5 )", "#01020380"), ("rgb(100% 0% 50% / 20%)", "#ff008033"),
        ("rgb(300, -4, 1.6)", "#ff0002"), ("rgb(none 0 255)", "#0000ff"), ("hsl(120, 100%, 25%)", "#008000"),
        ("hsla(-0.5turn 100% 50% / 0)", "#00ffff00"), ("hsl(0 0% 0%)", "#000000"), ("hwb(240 20% 20%)", "#3333cc"),
        ("hwb(0 80% 80%)", "#808080"), ("oklab(1 0 0)", "#ffffff"), ("oklch(62.8% 0.2577 29.23)", "#ff0000"),
    ])
    func parses(text: String, hex: String) {
        #expect(InkColor(css: text)?.description == hex)
    }

    @Test(arguments: [
        "", "#", "#12", "#12345", "#123456789", "#ggg", "#+12345", "none", "currentColor", "red blue", "rgb(1,2)",
        "rgb(1,2,3", "rgb(1,2,3,4,5)", "rgb(1e999,0,0)", "hsl(1px,2%,3%)", "url(#a)",
    ])
    func refuses(text: String) {
        #expect(InkColor(css: text) == nil)
    }
}
