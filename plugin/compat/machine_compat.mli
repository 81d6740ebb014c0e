(** Makes Frama-C use a changed copy of one of its machine descriptions. *)

type layout = {
  char_is_unsigned : bool;
  little_endian : bool;
  size_t : string;
  ptrdiff_t : string;
  wchar_t : string;
  sizeof_long_double : int;
  alignof_long_double : int;
  alignof_64_bits : int;  (** of [long long] and [double] *)
  alignof_largest : int;
}

val select : dir:string -> base:string -> layout -> unit
(** [base] is one of the four x86 machdeps of 32 and 64 bits, or [gcc_x86_16] for AVR, where pointers have 16 bits,
    [double] has 32 and nothing is aligned. A file may be written in [dir]. A process can use one layout only. *)

val set_short_enums : bool -> unit
val of_composite : Cil_types.compinfo -> Cil_types.typ
val of_typedef : Cil_types.typeinfo -> Cil_types.typ

val mend : string -> (string * string) list
(** Mends the named machdep if it is known to be wrong, and gives the headers that must then hide libc's. *)
