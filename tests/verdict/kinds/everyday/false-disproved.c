// expect: proved
struct b { unsigned char *p; unsigned long n, r; };
/*@ requires \valid(b) && 0 < b->n < 1000000 && b->r < b->n && \valid(b->p + (0 .. b->n - 1));
    assigns \nothing; */
void g(const struct b *b) {}
/*@ requires \valid(b) && 0 < b->n < 1000000 && b->r < b->n && \valid(b->p + (0 .. b->n - 1));
    assigns \nothing; */
void f(struct b *b, const void *data) { const unsigned char *d = data; g(b); }
