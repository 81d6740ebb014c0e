// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: `cfg.v` writes what the pervasive property keep forbids
// Wrong: cfg.v and cfg.lock are one cell.
union c { int lock; int v; } cfg; int o;
/*@ meta \prop, \name(keep), \targets(\ALL), \context(\writing), \separated(\written, &cfg.lock); */
void f(int n) { cfg.v = n; }
