struct reader { unsigned at, size; const char *text; };

static void skip_spaces(struct reader *r) {
  while (r->at < r->size && r->text[r->at] == ' ') r->at++;
}

/*@ requires \valid(r) && r->at <= r->size && \valid_read(r->text + (0 .. r->size - 1));
    ensures \old(r->at) <= r->at < r->size; */
void entry(struct reader *r) { skip_spaces(r); }
