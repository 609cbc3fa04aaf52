"""The lists of what we draw. Whatever is in none of them is warned of."""

# Vectors draw these exactly, with any value.
PAINT = (
    *("fill", "fill-opacity", "fill-rule", "color", "paint-order", "stroke", "stroke-opacity"),
    *("stroke-width", "stroke-dasharray", "stroke-dashoffset", "stroke-linecap"),
    *("stroke-linejoin", "stroke-miterlimit"),
)
_LAYOUT = (
    *("font-family", "font-size", "font-weight", "font-style", "font-stretch", "text-anchor"),
    *("font-variation-settings", "-inkscape-font-specification", "letter-spacing", "word-spacing"),
    *("dominant-baseline", "alignment-baseline", "baseline-shift", "text-transform"),
    *("text-decoration", "text-decoration-line", "white-space", "writing-mode"),
    "{http://www.w3.org/XML/1998/namespace}space",
)
_OWN = (
    *("opacity", "display", "overflow", "mix-blend-mode", "isolation", "vector-effect"),
    *("transform", "transform-origin", "transform-box", "stop-color", "stop-opacity"),
    *("background", "background-color"),
)

# Vectors draw these only with the values here, or as `paints` and `clips` find that they can.
# Otherwise resvg draws them, under the name that is given.
MARKERS = ("marker-start", "marker-mid", "marker-end")
BY_RESVG = {
    "filter": ("filters", ("none",)),
    "mask": ("masks", ("none",)),
    "clip-path": ("complex clips", ("none",)),
    "image-rendering": ("pixel art", ("auto", "optimizeQuality", "smooth", "high-quality")),
    **dict.fromkeys(MARKERS, ("markers", ("none",))),
}
EFFECTS = ("opacity", "clip-path", "mask", "filter", "mix-blend-mode", "isolation")
_PARTS_OF_THOSE = ("mask-type", "flood-color", "flood-opacity", "lighting-color")

# We set text ourselves, in the theme's fonts, and only with these values.
TEXT_ONLY_WITH = {
    "font-variant": ("normal", "none", "small-caps"),
    "font-variant-caps": ("normal", "small-caps"),
    "font-variant-numeric": ("normal", "lining-nums"),
    "font-variant-position": ("normal",),
    "font-feature-settings": ("normal", '"kern"', "'kern'", '"liga"', "'liga'"),
    "font-size-adjust": ("none",),
    "direction": ("ltr",),
    "unicode-bidi": ("normal", "embed", "isolate", "plaintext"),
    "text-orientation": ("mixed", "sideways", "auto"),
    "text-decoration-style": ("solid",),
    "text-indent": ("0", "0px"),
    "text-shadow": ("none",),
}

# Neither vectors nor resvg draw any other value.
ONLY_WITH = {"color-interpolation": ("auto", "sRGB", "srgb"), "clip": ("auto",)}

# These change nothing on paper, or are read by a card's text boxes.
_NO_EFFECT = (
    *("shape-rendering", "text-rendering", "color-rendering", "enable-background", "cursor"),
    *("pointer-events", "user-select", "color-profile", "solid-color", "solid-opacity", "kerning"),
    *("font-kerning", "font-variant-ligatures", "font-variant-alternates", "block-progression"),
    *("font-variant-east-asian", "font-optical-sizing", "text-decoration-color", "text-align"),
    *("line-height", "inline-size", "shape-inside", "shape-padding", "shape-margin"),
    *("glyph-orientation-horizontal", "glyph-orientation-vertical", "white-space-collapse"),
    *("text-wrap", "text-wrap-mode", "position", "left", "top", "margin", "padding", "z-index"),
    *("max-width", "max-height", "min-width", "min-height", "vertical-align", "color-scheme"),
    *("transition", "animation", "will-change", "box-sizing", "flex", "outline"),
)

INHERITED = frozenset(
    (*PAINT, *_LAYOUT, *TEXT_ONLY_WITH, *MARKERS, "visibility", "clip-rule", "image-rendering")
).union(("shape-rendering", "color-interpolation-filters"))
PROPERTIES = INHERITED.union(_OWN, BY_RESVG, _PARTS_OF_THOSE, ONLY_WITH, _NO_EFFECT)
GEOMETRY = frozenset(("x", "y", "cx", "cy", "r", "rx", "ry", "width", "height"))  # also as CSS

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
MARKED = ("path", "line", "polyline", "polygon")  # those that show markers
GRADIENTS = ("linearGradient", "radialGradient")
DRAWN = frozenset((*SHAPES, "g", "a", "switch", "svg", "use", "image", "text"))
UNDRAWN = frozenset(
    (*GRADIENTS, "pattern", "clipPath", "mask", "marker", "filter", "symbol", "defs", "style")
).union(
    ("title", "desc", "metadata", "script", "view", "cursor", "color-profile", "font", "stop"),
    ("font-face", "animate", "animateColor", "animateMotion", "animateTransform", "set"),
    ("meshgradient", "hatch", "solidcolor", "solidColor"),  # warned of where they are used
    ("tspan", "textPath"),  # outside a text
)
AS_PIXELS = "some art prints as a picture, not as vectors"  # how that one notice starts
ADVICE = {
    "flowRoot": "flowed text is left out. In Inkscape, use Text > Convert to Text.",
    "foreignObject": "embedded HTML is left out. Save that part as a PNG.",
}
