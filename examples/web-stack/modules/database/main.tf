variable "subnets" {}

resource "terraform_data" "postgres" {
  input = var.subnets

  provisioner "local-exec" {
    command = "sleep 3"
  }
}

resource "terraform_data" "migration" {
  input = terraform_data.postgres.id

  provisioner "local-exec" {
    command = "sh migrate.sh"
  }
}

output "url" {
  value = "postgres://${terraform_data.migration.output}/shop"
}
