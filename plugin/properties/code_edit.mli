(** Adds statements, variables and functions to the loaded program. *)

open Cil_types

val statement : ?ghost:bool -> stmtkind -> stmt
val skip : location -> stmt

(** A label for the state before the statement. *)
val label : stmt -> logic_label

(** Puts new statements right after one, which must be an instruction. *)
val insert_after : kernel_function -> stmt -> stmt list -> unit

(** Puts new statements before one. Jumps to it go to them, unless [jumps] is false. *)
val insert_before : ?jumps:bool -> kernel_function -> stmt -> stmt list -> unit

(** Puts new statements where the function starts, ahead of any label. *)
val prepend : kernel_function -> stmt list -> unit

(** A name that no global has. *)
val fresh_name : string -> string

(** A global that starts at zero. *)
val global : ?ghost:bool -> string -> typ -> varinfo

val prototype : string -> typ -> funspec -> varinfo

(** A function with no formals and no body yet. *)
val empty_function : string -> fundec

(** Adds the function, whose body ends with its one [return]. *)
val define : fundec -> location -> kernel_function

(** Adds a local to the function's outermost block. *)
val local : fundec -> string -> typ -> varinfo

(** Adds a logic function or predicate. *)
val define_logic : logic_info -> location -> unit

(** Takes away a statement's annotations, or those that [only] accepts. *)
val remove_annotations : ?only:(code_annotation -> bool) -> kernel_function -> stmt -> unit

(** Whether the function takes the address of this variable of its own. *)
val escapes : kernel_function -> varinfo -> bool
