(** What the code does, of the things that a verdict does not speak of. It chooses the lines of [not_checked]. *)

type t = Pointer_arithmetic | Outside_pointers | Libc | Unsigned_arithmetic | Narrowing

val of_scope : Scope.t -> t list
