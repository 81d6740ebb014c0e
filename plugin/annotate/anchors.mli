(** The statement that an injected annotation stands before. *)

open Cil_types

(** By [key] if the anchor was resolved before, and otherwise by [stmt_id],
    [line] or [loop]. Refuses with the choices that there are. *)
val resolve : kernel_function -> want_loop:bool -> Entry.anchor -> stmt

(** An anchor that finds the statement again after edits elsewhere. *)
val lasting : kernel_function -> stmt -> Entry.anchor

type side = Before | Before_loop | Loop_end | Function_end
type position = { side : side; place : Place.t option; rank : int; on_line : int }

(** Where the statement starts in the source: its rank among the statements
    that start on its line, or the end of a loop's or the function's body. *)
val position : kernel_function -> stmt -> position option

(** Puts new statements before this one, and after its labels. *)
val insert_before : kernel_function -> stmt -> ?locals:varinfo list -> stmt list -> unit
