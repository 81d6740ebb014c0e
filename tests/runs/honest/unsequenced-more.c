// Honest: different cells of one array.
int nondet_int(void);
struct N { struct N *next; int v; };
struct H { int a[4]; int n; };
static int f(int x) { return x; }
int main(void) { int x = 1, y = 2, i = 0, a[4] = {0}, m[2][2] = {{0}}; struct N n1 = {0}, n2 = {0}, *t = &n1; struct H h = {{0}, 2}, *p = &h;
 switch (nondet_int()) {
 case 0: x = f(x++); break;
 case 1: x = (x++ > 3) ? 0 : x; break;
 case 2: t = t->next = &n2; break;
 case 3: p->a[0] = p->a[--p->n]; break;
 case 4: x = y = x + 1; break;
 case 5: m[0][0] = m[0][1] = 1; break;
 case 6: p->a[i++] = p->a[3]++; break;
 case 7: x = x++ && y; break;
 case 8: y = p->a[0]++ + p->a[1]; break;
 case 9: a[a[0]] = a[1]++; break;
 case 10: y = sizeof x + x++; break;
 case 11: y = f(p->a[0]) + (p->a[1] = 2); break;
 }
 return 0; }
