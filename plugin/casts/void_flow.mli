(** Which [void *] values can meet, over the whole loaded program with its annotations, and the types that each such
    class is made from and used at. A class that is used at one type is a typed pointer in all but name. *)

open Cil_types

type t

(** The class of an expression or term that has, or points to, [void *]. [\result] is that of the function. *)
val of_exp : exp -> t

val of_term : kernel_function option -> term -> t
val of_lval : lval -> t
val of_variable : varinfo -> t
val of_return : kernel_function -> t

(** The class of what the call returns. The library's functions take and return a class of their own at each call. *)
val of_result : stmt -> t

(** The types that the class is converted to, each once. *)
val uses : t -> typ list

(** What a [void *] is made from. *)
type source = Object of typ | Text  (** a string literal *) | Number

val source_of_exp : exp -> source option
val source_of_term : term -> source option

(** Whether a pointer from this source can be used at the type. *)
val suits : source -> typ -> bool

(** Whether no two pointers of the class can name one address at two types, given that this one is among them. *)
val admits : t -> source -> bool

(** The class's only use, unless an initialiser or an annotation outside any function gives it another type. *)
val sole_use : t -> typ option

(** Whether every pointer of the class can be used at the type. *)
val fits : t -> typ -> bool

(** The one type behind a pointer, whether it is typed, cast to [void *] or kept in one. *)
val pointee : exp -> typ option

(** After code or annotations were added. *)
val forget : unit -> unit

(** The C type of a term, or of the members of a set. *)
val c_type : logic_type -> typ option

val is_null_term : term -> bool
