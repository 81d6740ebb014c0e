exception Refused of string

let refuse format = Printf.ksprintf (fun text -> raise (Refused text)) format
let unless_error = function Ok value -> value | Error text -> raise (Refused text)
