(** The library's functions that make and end blocks of the heap. *)

type t = Malloc | Calloc | Realloc | Free

val of_function : Cil_types.kernel_function -> t option
val is_one : Cil_types.kernel_function -> bool
val is_name : string -> bool
