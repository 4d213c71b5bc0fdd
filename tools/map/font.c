#include "font.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>
#include <string.h>

#define EMBED(name, file)                                                                                              \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" CNB_FONT_DIR "/" file "\"\n.popsection");                   \
    extern const unsigned char name[] __attribute__((visibility("hidden")))

EMBED(cnb_regular_font, "DejaVuSans.ttf");
EMBED(cnb_bold_font, "DejaVuSans-Bold.ttf");

#define ELLIPSIS "…"

uint32_t cnb_take_character(const char **text) {
    static const uint32_t least[] = {0x20, 0xa0, 0x800, 0x10000};
    const unsigned char lead = (unsigned char)*(*text)++;
    if (lead >= 0x7f && (lead < 0xc0 || lead >= 0xf8))
        return CNB_NOT_A_CHARACTER;
    const int more = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code = more ? lead & (0x3fu >> more) : lead;
    for (int i = 0; i < more; i++) {
        if ((**text & 0xc0) != 0x80)
            return CNB_NOT_A_CHARACTER;
        code = code << 6 | (*(*text)++ & 0x3f);
    }
    const bool is_reserved = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
    return code < least[more] || is_reserved ? CNB_NOT_A_CHARACTER : code;
}

typedef struct {
    stbtt_fontinfo font;
    float scale, along;
    int glyph; /* the last one set, or 0 */
} compositor;

static compositor begin_line(cnb_weight weight, int size) {
    compositor line = {0};
    stbtt_InitFont(&line.font, weight == CNB_BOLD ? cnb_bold_font : cnb_regular_font, 0);
    line.scale = stbtt_ScaleForMappingEmToPixels(&line.font, (float)size);
    return line;
}

/* Returns where the next character begins. */
static float set_character(compositor *line, const char **text) {
    const int glyph = stbtt_FindGlyphIndex(&line->font, (int)cnb_take_character(text));
    const float start = line->along + line->scale * (float)stbtt_GetGlyphKernAdvance(&line->font, line->glyph, glyph);
    int advance;
    stbtt_GetGlyphHMetrics(&line->font, glyph, &advance, NULL);
    line->along = start + line->scale * (float)advance;
    line->glyph = glyph;
    return start;
}

float cnb_text_width(const char *text, cnb_weight weight, int size) {
    compositor line = begin_line(weight, size);
    while (*text)
        set_character(&line, &text);
    return line.along;
}

void cnb_text_shorten(char *text, cnb_weight weight, int size, float width) {
    if (cnb_text_width(text, weight, size) <= width)
        return;
    const float room = width - cnb_text_width(ELLIPSIS, weight, size);
    compositor line = begin_line(weight, size);
    size_t kept = 0;
    for (const char *next = text; line.along <= room && strlen(next) >= strlen(ELLIPSIS); set_character(&line, &next))
        kept = (size_t)(next - text);
    if (strlen(text) >= strlen(ELLIPSIS))
        memcpy(text + kept, ELLIPSIS, sizeof ELLIPSIS);
}

static bool draw_glyph(const compositor *line, float start, cnb_plot *plot, void *context) {
    const float shift = start - floorf(start);
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(&line->font, line->glyph, line->scale, line->scale, shift, 0, &left, &top, &right,
                                    &bottom);
    const int width = right - left, height = bottom - top;
    unsigned char *coverage = calloc((size_t)width * height + 1, 1);
    if (!coverage)
        return false;
    stbtt_MakeGlyphBitmapSubpixel(&line->font, coverage, width, height, width, line->scale, line->scale, shift, 0,
                                  line->glyph);
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            plot(context, (int)floorf(start) + left + column, top + row, (float)coverage[row * width + column] / 255);
    free(coverage);
    return true;
}

bool cnb_text_draw(const char *text, cnb_weight weight, int size, cnb_plot *plot, void *context) {
    compositor line = begin_line(weight, size);
    bool done = true;
    while (done && *text)
        done = draw_glyph(&line, set_character(&line, &text), plot, context);
    return done;
}
