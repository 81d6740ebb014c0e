(** Which extensions of WP's memory model the program needs, by its syntax and types alone. A program that needs none
    has no [void *], no conversion of a pointer, no member of a union, nothing of libc's, and no block of the heap. *)

(** Each extension builds on those before it. *)
type t = Casts | Libc | Heap

(** [Casts] or [Libc], for the whole loaded program. *)
val in_program : t -> bool

(** Whether the function makes or frees blocks, or its formulas speak of them. With none, whether any logic does. *)
val needs_heap : Cil_types.kernel_function option -> bool

(** All that a proof of these functions uses. *)
val used_by : Cil_types.kernel_function list -> t list

(** After the program has changed. *)
val forget : unit -> unit
