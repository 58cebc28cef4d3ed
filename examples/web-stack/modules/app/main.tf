variable "db_url" {}

resource "terraform_data" "image" {
  provisioner "local-exec" {
    command = "sleep 2.5"
  }
}

resource "terraform_data" "launch_configuration" {
  input = [terraform_data.image.id, var.db_url]
}

resource "terraform_data" "autoscaling_group" {
  input = terraform_data.launch_configuration.id
}

output "url" {
  value = "https://${terraform_data.autoscaling_group.id}.example.com"
}
