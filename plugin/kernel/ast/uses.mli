(** What a piece of the program refers to, and what that refers to in turn.
    A function that is referred to brings its contract, not its body. *)

open Cil_types

type t = {
  variables : varinfo list;  (** globals *)
  functions : kernel_function list;
  comps : compinfo list;
  enums : enuminfo list;
  typedefs : typeinfo list;
  logic : logic_info list;
}

val of_functions : kernel_function list -> t

(** Without what only its callees' contracts refer to. *)
val of_function_alone : kernel_function -> t

(** Without what only an initialiser leads to. *)
val named_by : kernel_function list -> t

val of_contract : kernel_function -> t
val of_annotations : global_annotation list -> t

(** A function's contract, body and annotations. *)
val whole : kernel_function -> Walk.piece

(** A global's declaration, with its initial value. *)
val initialiser : varinfo -> Walk.piece

val initializer_of : varinfo -> initinfo

(** The function, with the contracts and the logic that it uses. *)
val with_logic : kernel_function -> Walk.piece

val of_pieces : Walk.piece list -> t
