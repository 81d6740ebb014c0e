// expect: safe
// flags: --level safety
// twin: WRONG
// fails: top_byte
// With WRONG, another member is written while the bytes are viewed.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
EITHER(struct, union) number { int i; float x; };

/*@ requires \valid(u); assigns *u; ensures \result == 0; */
int top_byte(EITHER(struct, union) number *u)
{
    u->i = 0;
    unsigned char *bytes = (unsigned char *)&u->i;
    u->x = 1.0f;
    return bytes[3];
}
