struct file { int size; };

/*@ requires \valid(f); assigns f->size; ensures f->size == 0; */
void file_open(struct file *f) { f->size = 0; }
/*@ requires \valid(f); assigns f->size; ensures f->size == 1; */
void file_write(struct file *f) { f->size = 1; }
/*@ assigns \nothing; */
void file_flush(struct file *f) {}
/*@ assigns \nothing; */
void file_close(struct file *f) {}

/*@ typestate \name(file), \type(struct file), \initial(Closed), \final(Closed),
      \edge(Closed, file_open, Writing), \edge(Writing, file_write, Dirty), \edge(Dirty, file_write, Dirty),
      \edge(Dirty, file_flush, Writing), \edge(Writing, file_close, Closed); */
