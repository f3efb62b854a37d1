// Debian's headers pull in ICU, whose types clash with Foundation's copy of it.
#include <libxml/xmlversion.h>
#undef LIBXML_ICU_ENABLED

#include <libxml/SAX2.h>
#include <libxml/entities.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <libxml/xmlerror.h>

// libxml2 2.12 made the error callback's argument constant.
#if LIBXML_VERSION >= 21200
typedef const xmlError *StrokeXMLError;
#else
typedef xmlError *StrokeXMLError;
#endif

/// Whether libxml2's own guard against runaway input raised the error, which later versions do before ours can.
static inline int strokeXMLIsLimit(int code) {
#if LIBXML_VERSION >= 21300
    if (code == XML_ERR_RESOURCE_LIMIT) return 1;
#endif
    return code == XML_ERR_ENTITY_LOOP;
}

// Later versions deprecate direct use of the parser's state, and earlier ones offer no other way.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

/// Whether a ">" is among the bytes that the parser has fetched but not yet read.
static inline int strokeXMLHasTagEndAhead(xmlParserCtxtPtr parser) {
    if (parser->inputNr < 1) return 0;
    for (const xmlChar *next = parser->inputTab[0]->cur; next < parser->inputTab[0]->end; next++) {
        if (*next == '>') return 1;
    }
    return 0;
}

/// Frees the parser, and the document that it makes for itself when it meets an entity declaration.
static inline void strokeXMLFreeParser(xmlParserCtxtPtr parser) {
    xmlFreeDoc(parser->myDoc);
    xmlFreeParserCtxt(parser);
}

#pragma clang diagnostic pop
