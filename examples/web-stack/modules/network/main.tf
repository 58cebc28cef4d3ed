variable "name" {}

resource "terraform_data" "vpc" {
  input = var.name

  provisioner "local-exec" {
    command = "sleep 0.8"
  }
}

resource "terraform_data" "subnet" {
  count = 2
  input = terraform_data.vpc.id

  provisioner "local-exec" {
    command = "sleep ${0.5 + count.index * 0.7}"
  }
}

output "subnets" {
  value = terraform_data.subnet[*].id
}
