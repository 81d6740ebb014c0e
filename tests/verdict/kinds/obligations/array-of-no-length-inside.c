// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: in_the_middle in_an_element
// With WRONG, an array of no length has other data behind it, and the store lands there.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct marked { int before; int marker[EITHER(1, 0)]; int after; } marked;
struct text { int length; int cells[EITHER(1, )]; };
struct text texts[2];

void in_the_middle(void) { int *p = marked.marker; *p = 1; }
void in_an_element(struct text *text) { int *p = text->cells; *p = 1; }

int main(void) { in_the_middle(); in_an_element(texts); return 0; }
